# Releases the version in healbot/__init__.py. It is started by hand and not by a tag, because the tag's action.yml
# names the image by digest, which is known only once the image is published.
name: Release

on: workflow_dispatch

permissions: {}

concurrency:
  group: release

jobs:
  image:
    strategy:
      matrix:
        include:
          - {arch: amd64, runner: ubuntu-latest}
          - {arch: arm64, runner: ubuntu-24.04-arm}
    runs-on: ${{ matrix.runner }}
    permissions:
      contents: read
      packages: write # to publish the image
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Build the image as healbot-test, and test it
        run: sudo --preserve-env env "PATH=$PATH" make image-test
      - name: Publish the image that was tested
        env:
          ARCH: ${{ matrix.arch }}
          TOKEN: ${{ github.token }}
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$TOKEN"
          docker tag healbot-test "ghcr.io/${GITHUB_REPOSITORY,,}:$GITHUB_SHA-$ARCH"
          docker push "ghcr.io/${GITHUB_REPOSITORY,,}:$GITHUB_SHA-$ARCH"

  tag:
    needs: image
    runs-on: ubuntu-latest
    permissions:
      contents: write # to push the tags
      packages: write # to join the two images under one name
    env:
      GH_TOKEN: ${{ github.token }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - id: version
        name: Check that this version is new
        run: |
          version=$(python3 -c 'import healbot; print(healbot.__version__)')
          gh auth setup-git
          if git ls-remote --exit-code origin "refs/tags/v$version"; then
            echo "::error::v$version is released already. Raise the version in healbot/__init__.py."
            exit 1
          fi
          echo "version=$version" >> "$GITHUB_OUTPUT"
      - name: Publish one image for both architectures, and tag the release
        env:
          VERSION: ${{ steps.version.outputs.version }}
        run: |
          image=ghcr.io/${GITHUB_REPOSITORY,,}
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$GH_TOKEN"
          docker buildx imagetools create --tag "$image:v$VERSION" --tag "$image:v${VERSION%%.*}" \
            "$image:$GITHUB_SHA-amd64" "$image:$GITHUB_SHA-arm64"
          # Users' runners pull it without a login, and a new package may be private.
          docker logout ghcr.io
          if ! manifest=$(docker buildx imagetools inspect "$image:v$VERSION" --format '{{json .Manifest}}'); then
            echo "::error::Make the package $image public in its settings, then run this job again."
            exit 1
          fi
          .ci/tag-release "$VERSION" "$image@$(jq --raw-output .digest <<< "$manifest")"
