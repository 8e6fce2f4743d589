# Spreads the repository's plans over two benches. The runner needs benchpilot, and the masked variable BENCHPILOT_TOKEN.
hmi:
  parallel: 2
  script:
    - benchpilot run plans/ --remote "http://bench$CI_NODE_INDEX:8787" --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out "part$CI_NODE_INDEX"
  artifacts:
    when: always
    paths: [part*/]

hmi-report:
  needs: [hmi]
  when: always
  script:
    - benchpilot report merge part* --out results
  artifacts:
    when: always
    paths: [results/]
    reports:
      junit: results/junit.xml
