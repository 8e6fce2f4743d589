# Yocto 5.0 in place of 6.0. Name it after a machine's file: qemux86-64.yml:scarthgap.yml
header:
  version: 14

defaults:
  repos:
    branch: scarthgap

repos:
  bitbake:
    branch: "2.8"
  meta-clang:
    url: https://github.com/kraj/meta-clang
  # This branch moves on to each new Rust. Pin it with `kas lock`.
  meta-lts-mixins:
    url: https://git.yoctoproject.org/meta-lts-mixins
    branch: scarthgap/rust
