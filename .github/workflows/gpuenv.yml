# Written by `gpuenv generate github-actions`.
name: gpuenv

on:
  push:
    branches: ["**"]
  workflow_dispatch:
  schedule:
    - cron: "17 4 * * 1"

permissions: {}

# Two runs at once could leave a moving tag on the older image.
concurrency: gpuenv-${{ github.event_name == 'schedule' && 'locks' || github.ref }}

defaults:
  run:
    shell: bash

jobs:
  publish:
    if: github.event_name != 'schedule' && github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    strategy:
      fail-fast: false
      matrix:
        stack: ["clover","rocm","rocm-5","rocm-polaris","rusticl","vulkan","vulkan-25"]
    permissions:
      contents: read
      id-token: write # cosign's identity
      packages: write
    env:
      STACK: ${{ matrix.stack }}
      REPOSITORY: ghcr.io/${{ github.repository }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 22
          package-manager-cache: false
      - name: Install gpuenv
        id: install
        run: |
          npm ci
          package=$PWD
          mkdir -p "$RUNNER_TEMP/bin"
          ln -sf "$package/dist/gpuenv.js" "$RUNNER_TEMP/bin/gpuenv"
          echo "$RUNNER_TEMP/bin" >>"$GITHUB_PATH"
          echo "GPUENV_HOME=$RUNNER_TEMP/gpuenv-store" >>"$GITHUB_ENV"
          hash=$(find "$package"/{package.json,images,profiles} -type f -print0 | sort -z | xargs -0 cat | sha256sum)
          echo "hash=${hash%% *}" >>"$GITHUB_OUTPUT"
      - uses: actions/cache@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
        with:
          path: ${{ runner.temp }}/gpuenv-store
          key: gpuenv-${{ matrix.stack }}-${{ steps.install.outputs.hash }}-${{ hashFiles('gpuenv.yaml', 'gpuenv.lock', '.github/workflows/gpuenv.yml') }}
      - uses: sigstore/cosign-installer@faadad0cce49287aee09b3a48701e75088a2c6ad # v4.0.0
      - name: Build, verify and push
        id: publish
        env:
          GPUENV_REGISTRY_USERNAME: ${{ github.actor }}
          GPUENV_REGISTRY_PASSWORD: ${{ github.token }}
        # GitHub's Ubuntu forbids the user namespaces that gpuenv's sandbox needs. Registries take lower-case names only.
        run: |
          gpuenv publish --all --stack "$STACK" --frozen --runtime docker --to "${REPOSITORY,,}" --json |
            tee "$RUNNER_TEMP/published.json"
      - name: Sign
        # What was pushed is signed, even if another image failed.
        if: ${{ !cancelled() && steps.publish.outcome != 'skipped' }}
        env:
          USERNAME: ${{ github.actor }}
          PASSWORD: ${{ github.token }}
        run: |
          cosign login "${REPOSITORY%%/*}" --username "$USERNAME" --password-stdin <<<"$PASSWORD"
          for digest in $(jq --raw-output '.images[]?.digest' "$RUNNER_TEMP/published.json"); do
            cosign sign --yes "${REPOSITORY,,}@$digest"
          done

  # Off until the repository variable GPUENV_CARD_RUNNER holds the label of a runner with a card.
  # GPUENV_CARD_FLAGS may hold more flags for it, such as --stack rocm.
  hardware:
    if: vars.GPUENV_CARD_RUNNER != '' && github.event_name != 'schedule' && github.ref_name == github.event.repository.default_branch
    runs-on: ${{ vars.GPUENV_CARD_RUNNER }}
    timeout-minutes: 90
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 22
          package-manager-cache: false
      - name: Install gpuenv
        id: install
        run: |
          npm ci
          package=$PWD
          mkdir -p "$RUNNER_TEMP/bin"
          ln -sf "$package/dist/gpuenv.js" "$RUNNER_TEMP/bin/gpuenv"
          echo "$RUNNER_TEMP/bin" >>"$GITHUB_PATH"
          echo "GPUENV_HOME=$RUNNER_TEMP/gpuenv-store" >>"$GITHUB_ENV"
          hash=$(find "$package"/{package.json,images,profiles} -type f -print0 | sort -z | xargs -0 cat | sha256sum)
          echo "hash=${hash%% *}" >>"$GITHUB_OUTPUT"
      - name: Verify on the card
        env:
          CARD_FLAGS: ${{ vars.GPUENV_CARD_FLAGS }}
        run: |
          read -ra flags <<<"$CARD_FLAGS"
          gpuenv verify "${flags[@]}" --require hardware --report | tee -a "$GITHUB_STEP_SUMMARY"

  refresh-locks:
    if: github.event_name == 'schedule'
    runs-on: ubuntu-24.04
    timeout-minutes: 180
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 22
          package-manager-cache: false
      - name: Install gpuenv
        id: install
        run: |
          npm ci
          package=$PWD
          mkdir -p "$RUNNER_TEMP/bin"
          ln -sf "$package/dist/gpuenv.js" "$RUNNER_TEMP/bin/gpuenv"
          echo "$RUNNER_TEMP/bin" >>"$GITHUB_PATH"
          echo "GPUENV_HOME=$RUNNER_TEMP/gpuenv-store" >>"$GITHUB_ENV"
          hash=$(find "$package"/{package.json,images,profiles} -type f -print0 | sort -z | xargs -0 cat | sha256sum)
          echo "hash=${hash%% *}" >>"$GITHUB_OUTPUT"
      - name: Resolve today's versions
        run: |
          npm run --silent locks | tee "$RUNNER_TEMP/changes.txt"
          git add images
      # A pull request that a workflow opens starts no other workflow, so the checks run here.
      - name: Build and verify every stack from the new locks
        run: |
          npm run --silent build
          npx tsx scripts/verify-locks.ts
      - name: Open a pull request
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          # A new date alone is no change.
          changes=$(git diff --cached --ignore-matching-lines='"(date|stackDate)":')
          grep -q '^@@' <<<"$changes" || exit 0
          git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit --message "Refresh gpuenv's locks"
          gh auth setup-git
          git push --force origin HEAD:refs/heads/gpuenv-locks
          body=$(printf '~~~\n%s\n~~~' "$(head -c 60000 "$RUNNER_TEMP/changes.txt")")
          number=$(gh pr list --head gpuenv-locks --json number,isCrossRepository --jq 'map(select(.isCrossRepository | not))[0].number // empty')
          if [ -n "$number" ]; then
            gh pr edit "$number" --body "$body"
          else
            gh pr create --head gpuenv-locks --title "Refresh gpuenv's locks" --body "$body"
          fi
