"""Reads the kas files with kas, and the layer with BitBake's parser. check-yocto.sh provides both."""

import argparse
import sys
import tempfile
from pathlib import Path

import bb.data
import bb.parse
from bb.parse.parse_py import BBHandler, ConfHandler
from kas.context import create_global_context
from kas.includehandler import ConfigFile, IncludeHandler
from kas.kasusererror import KasUserError

ROOT = Path(__file__).resolve().parent.parent
KAS = ROOT / "yocto/kas"
LAYER = ROOT / "yocto/meta-benchpilot"


def check_recipe(path: Path) -> None:
    """Syntax only: the classes that a recipe inherits are not here."""
    BBHandler.get_statements(str(path), str(path), path.name)


def check_conf(path: Path) -> None:
    ConfHandler.handle(str(path), bb.data.init(), True)


def check_kas(path: Path) -> None:
    """The schema, and then what it leaves open: includes, this checkout's layers and local.conf."""
    own = ConfigFile.load(str(path)).config
    if "machine" in own:
        for files in ([path], [path, KAS / "scarthgap.yml"]):
            handler = IncludeHandler([str(file) for file in files], False)
            handler.top_repo_path = str(ROOT)
            merged, _ = handler.get_config()
            for layer in merged["repos"]["benchpilot"]["layers"]:
                if not (ROOT / layer / "conf/layer.conf").is_file():
                    raise KasUserError(f"{layer} is not a layer")
    with tempfile.TemporaryDirectory() as folder:
        conf = Path(folder, "local.conf")
        conf.write_text("\n".join(own.get("local_conf_header", {}).values()), encoding="utf-8")
        check_conf(conf)


def main() -> int:
    create_global_context(argparse.Namespace(no_color=True))
    checks = [
        (KAS, "*.yml", check_kas),
        (LAYER, "conf/*.conf", check_conf),
        (LAYER, "**/*.bb", check_recipe),
        (LAYER, "**/*.bbappend", check_recipe),
        (LAYER, "**/*.inc", check_recipe),
    ]
    problems = []
    for folder, pattern, check in checks:
        paths = sorted(folder.glob(pattern))
        if not paths:
            problems.append(f"{folder.relative_to(ROOT)} has no {pattern}")
        for path in paths:
            try:
                check(path)
            except (KasUserError, OSError, bb.parse.ParseError, bb.BBHandledException) as error:
                problems.append(f"{path.relative_to(ROOT)}: {error}")
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
