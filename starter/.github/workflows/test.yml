# Set the repository variable TYPEIN_URL to the git URL that you take typein from.
name: test
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - name: Install typein
        env:
          TYPEIN_URL: ${{ vars.TYPEIN_URL }}
        run: |
          git clone --depth 1 "$TYPEIN_URL" "$RUNNER_TEMP/typein"
          make -C "$RUNNER_TEMP/typein" -j"$(nproc)" deps all
          sudo make -C "$RUNNER_TEMP/typein" install
      - run: make test
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: build
          path: build
