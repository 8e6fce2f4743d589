# Written by scripts/yocto-lists.py from Cargo.toml and the files that the code embeds.

SRC_URI += "\
    file://Cargo.lock;subdir=${BP} \
    file://Cargo.toml;subdir=${BP} \
    file://LICENSE-APACHE;subdir=${BP} \
    file://LICENSE-MIT;subdir=${BP} \
    file://NOTICE;subdir=${BP} \
    file://assets;subdir=${BP} \
    file://config/demo/abs.png;subdir=${BP} \
    file://config/demo/bench.toml;subdir=${BP} \
    file://config/demo/cockpit.dbc;subdir=${BP} \
    file://config/demo/eval.toml;subdir=${BP} \
    file://config/demo/next-track.png;subdir=${BP} \
    file://config/demo/plan.csv;subdir=${BP} \
    file://config/demo/plan.toml;subdir=${BP} \
    file://config/nats-server.conf;subdir=${BP} \
    file://crates;subdir=${BP} \
    file://src;subdir=${BP} \
    file://systemd;subdir=${BP} \
    file://tests/blackbox/support/rest.arxml;subdir=${BP} \
"
