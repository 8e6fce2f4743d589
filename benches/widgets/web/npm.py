"""Files of npm packages, fetched once into a cache."""

import subprocess
import tarfile
from pathlib import Path

# Pinned, since another version may draw another picture.
VERSIONS = {
    "7.css": "0.21.1",
    "98.css": "0.1.21",
    "@adobe/spectrum-css": "2.18.0",
    "@alifd/next": "1.27.34",
    "@angular/material": "22.3.4",
    "@antv/g2plot": "2.4.35",
    "@arco-design/web-react": "2.66.16",
    "@astrouxds/astro-web-components": "6.14.0",
    "@atlassian/aui": "10.0.4",
    "@awesome.me/webawesome": "3.16.0",
    "@blueprintjs/core": "5.19.1",
    "@cds/core": "6.17.0",
    "@clr/ui": "17.13.0",
    "@db-ui/core": "3.3.6",
    "@digdir/designsystemet-css": "1.22.0",
    "@douyinfe/semi-ui": "2.105.2",
    "@elastic/eui": "34.6.0",  # Later ones are not under the Apache licence.
    "@gitlab/ui": "137.2.6",
    "@gouvfr/dsfr": "1.15.4",
    "@gravity-ui/uikit": "6.43.4",
    "@iconify-json/bi": "1.2.7",
    "@iconify-json/fa6-solid": "1.2.4",
    "@iconify-json/mage": "1.2.4",
    "@iconify-json/ri": "1.2.10",
    "@iconify-json/uil": "1.2.3",
    "@jiaminghi/charts": "0.2.17",  # The next one ships an empty bundle.
    "@mantine/core": "7.17.8",
    "@navikt/ds-css": "7.40.0",
    "@opentiny/vue-theme": "3.32.0",
    "@patternfly/patternfly": "5.4.2",
    "@picocss/pico": "2.1.1",
    "@primer/css": "20.8.3",
    "@progress/kendo-theme-default": "7.2.1",
    "@radix-ui/themes": "3.3.0",
    "@sakun/system.css": "0.1.11",
    "@salesforce-ux/design-system": "2.264.1",
    "@salt-ds/core": "1.75.0",
    "@salt-ds/theme": "1.48.0",
    "@sap-theming/theming-base-content": "11.36.5",
    "@scania/tegel": "1.53.0",
    "@shoelace-style/shoelace": "2.20.1",
    "@tabler/core": "1.7.4",
    "@toast-ui/chart": "4.6.1",
    "@uswds/uswds": "3.14.0",
    "@varlet/ui": "3.20.6",
    "@visactor/vchart": "1.13.28",
    "@vkontakte/vkui": "5.10.2",
    "@zendeskgarden/css-bedrock": "8.0.1",
    "@zendeskgarden/css-buttons": "7.0.19",
    "@zendeskgarden/css-forms": "7.0.23",
    "@zendeskgarden/css-tabs": "6.0.19",
    "antd": "4.24.16",
    "antd-mobile": "5.43.0",
    "beercss": "3.13.3",
    "billboard.js": "3.14.3",
    "boosted": "5.3.8",
    "bootstrap": "5.3.9",
    "bootstrap-italia": "2.18.3",
    "bootswatch": "5.3.8",
    "buefy": "0.9.29",
    "bulma": "1.0.4",
    "canvas-gauges": "2.1.7",
    "carbon-components": "10.59.2",
    "cirrus-ui": "0.8.0",
    "daisyui": "5.8.3",
    "echarts": "5.6.0",
    "element-plus": "2.14.9",
    "fomantic-ui-css": "2.9.4",
    "foundation-sites": "6.9.0",
    "framework7": "8.3.4",
    "fundamental-styles": "0.41.9",
    "gauge-chart": "0.5.3",
    "gaugeJS": "1.3.9",
    "govuk-frontend": "5.14.0",
    "halfmoon": "2.0.2",
    "hds-core": "6.0.2",
    "ids-enterprise": "4.110.4",
    "jquery-mobile": "1.4.1",
    "jquery-ui": "1.13.3",
    "justgage": "1.7.0",
    "keen-ui": "1.4.0",
    "layui": "2.13.6",
    "material-components-web": "14.0.0",
    "material-design-lite": "1.3.0",
    "materialize-css": "1.0.0",
    "mdb-ui-kit": "9.3.0",
    "mdui": "1.0.2",
    "metro4": "4.5.1",
    "mint-ui": "2.2.13",
    "normalize.css": "8.0.1",
    "onsenui": "2.12.9",
    "oojs-ui": "0.54.2",
    "papercss": "1.9.2",
    "picnic": "7.1.0",
    "plotly.js-finance-dist-min": "2.35.2",
    "primereact": "10.9.9",
    "quasar": "2.27.0",
    "rsuite": "5.83.4",
    "spectre.css": "0.5.9",
    "steelseries": "2.0.9",
    "tdesign-vue": "1.15.0",
    "topcoat": "0.7.5",
    "uikit": "3.25.29",
    "vant": "4.10.2",
    "view-design": "4.7.0",
    "vue-devui": "1.6.36",
    "vuestic-ui": "1.10.3",
    "vuetify": "3.13.8",
    "wave-ui": "4.0.2",
    "weui": "2.6.26",
    "xp.css": "0.3.0",
    "zent": "9.12.18",
}


def package_bytes(cache: Path, package: str, path: str) -> bytes:
    version = VERSIONS[package]
    tarball = cache / f"{package.lstrip('@').replace('/', '-')}-{version}.tgz"
    if not tarball.exists():
        command = ["npm", "pack", "--loglevel=error", "--ignore-scripts", f"{package}@{version}"]
        subprocess.run(command, cwd=cache, check=True, stdout=subprocess.DEVNULL)
    with tarfile.open(tarball) as archive:
        member = archive.extractfile(f"package/{path}")
        if member is None:
            raise OSError(f"{path} of {package} is not a file")
        return member.read()


def package_text(cache: Path, package: str, path: str) -> str:
    return package_bytes(cache, package, path).decode()
