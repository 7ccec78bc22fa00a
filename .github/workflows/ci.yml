name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm # its Debian has Octave 7.3
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - name: Unpack the originals, which may not be committed
        env: # each secret is the base64 of one listing
          BAGGING: ${{ secrets.ORIGINAL_BAGGING_M }}
          TRAIN: ${{ secrets.ORIGINAL_TRAIN_M }}
        run: |
          mkdir -p ../shared/originals
          echo "$BAGGING" | base64 -d > ../shared/originals/bagging.m
          echo "$TRAIN" | base64 -d > ../shared/originals/train.m
      - run: bash .ci/run
