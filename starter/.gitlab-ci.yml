# Set the CI/CD variable TYPEIN_URL to the git URL that you take typein from.
test:
  image: debian:stable
  before_script:
    - apt-get update && apt-get install -y --no-install-recommends ca-certificates git make
    - git clone --depth 1 "$TYPEIN_URL" /tmp/typein
    - make -C /tmp/typein -j"$(nproc)" deps install
  script:
    - make test
  artifacts:
    when: always
    paths: [build]
    reports:
      junit: build/*.xml
