"""Follows the tutorial in the working folder, on free ports. Usage: tutorial.py TUTORIAL.md

A `sh` block is run, and a block after "as `NAME`:" or "to `NAME`:" is saved or appended. Installing is left out, as
its block is `console`. A command that the page says must fail has the comment "# exit status N".
"""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

from browser import chromium, look_at, sign_in
from playwright.sync_api import expect


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return str(probe.getsockname()[1])


display = next(number for number in range(170, 999) if not Path(f"/tmp/.X{number}-lock").exists())
vnc_port, page_port = free_port(), free_port()
text = Path(sys.argv[1]).read_text().replace("5907", vnc_port).replace("8787", page_port).replace(":7 ", f":{display} ")
Path("bench.toml").unlink()
script = ["set -e"]
for before, language, block in re.findall(r"([^\n]*)\n\n```(\w+)\n(.*?)```", text, re.DOTALL):
    if file := re.search(r"(as|to) `([\w./]+)`:$", before):
        script.append(f"cat {'>' if file[1] == 'as' else '>>'}{file[2]} <<'END'\n{block}END")
    elif language == "sh":
        script.append(re.sub(r"(?m)^(.*?) +# exit status (\d)$", r"status=0; \1 || status=$?; test $status = \2", block))
environment = {**os.environ, "HOME": os.getcwd(), "PATH": f"{Path(os.environ['BENCHPILOT']).parent}:{os.environ['PATH']}"}
# The shell stays, so that its group holds all that the tutorial has started.
shell = subprocess.Popen(["sh", "-c", "\n".join([*script, "touch ~/done", "sleep 600"])], env=environment, start_new_session=True)
try:
    while not Path("done").exists():
        assert shell.poll() is None, "a command of the tutorial has failed"
        time.sleep(0.2)
    with chromium() as context:
        expect.set_options(timeout=180_000)
        for _ in range(100):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", int(page_port))) == 0:
                    break
            time.sleep(0.2)
        page = sign_in(context, f"http://127.0.0.1:{page_port}", re.search(r'token = "(.*)"', text)[1])
        expect(page.locator("#runs .row", has_text="nightly")).to_contain_text("2 passed")
        look_at(page, "tutorial")
finally:
    os.killpg(shell.pid, signal.SIGTERM)
