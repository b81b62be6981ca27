name: wrappers
about: Programs that only start another command
syntax:
  sh|bash|zsh|dash|ksh:
    values: -o -O +o +O --rcfile --init-file
    wraps: {after: -c, shell: word}
  eval:
    wraps: {shell: words}
  env:
    values: -u --unset -C --chdir -P
    wraps: {unless: -S --split-string}
  command:
    wraps: {unless: -v -V}
  nohup|builtin|unbuffer|cross-env|setsid|chronic:
    wraps: true
  exec:
    values: -a
    wraps: true
  time|gtime:
    values: -f --format -o --output
    wraps: true
    guard: {harmlessAs: wrapper}
  nice:
    values: -n --adjustment
    wraps: true
    guard: {harmlessAs: wrapper}
  timeout|gtimeout:
    values: -s --signal -k --kill-after
    wraps: {operands: 1}
    guard: {harmlessAs: wrapper}
  ionice:
    values: -c --class -n --classdata
    wraps: {unless: -p -P -u}
  taskset:
    wraps: {operands: 1, unless: -p --pid}
  flock:
    values: -w --timeout -E --conflict-exit-code
    wraps: {operands: 1, unless: -c --command}
  stdbuf:
    values: -i --input -o --output -e --error
    wraps: true
  caffeinate:
    values: -t -w
    wraps: true
  xvfb-run:
    values: -e --error-file -f --auth-file -n --server-num -p --xauth-protocol -s --server-args -w --wait
    wraps: true
  xcrun:
    values: -sdk --sdk -toolchain --toolchain
    longFlags: true
    wraps: {unless: -f --find}
  sudo:
    values: >-
      -C --close-from -D --chdir -g --group -h --host -p --prompt -R --chroot -r --role -t --type -T --command-timeout
      -U --other-user -u --user
    wraps: {unless: -l --list -e --edit, prompts: true}
  doas:
    values: -u -C
    wraps: {prompts: true}
  xargs:
    values: >-
      -a --arg-file -d --delimiter -E -e? -I -i? -J -L -l? -n --max-args -P --max-procs --process-slot-var
      -s --max-chars
    wraps: {takesInput: true}
  ssh:
    values: -B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w
    wraps: {operands: 1, shell: words, prompts: true}
---
name: environments
about: Programs that run a command in a project's environment
syntax:
  python|python2*|python3*|pypy|pypy3*:
    values: -c -m -W -X --check-hash-based-pycs
    wraps: {after: -m}
    guard: {harmlessAs: wrapper}
  uv|uvx|poetry|pipenv|pdm|hatch|coverage|npx|bunx|npm|pnpm|yarn|bun|bundle:
    guard: {harmlessAs: wrapper}
  uv:
    values: --directory --project --cache-dir --config-file --color --allow-insecure-host
  uv run: &uv
    values: >-
      --extra --no-extra --group --no-group --only-group --env-file -w --with --with-editable --with-requirements
      --package --python-platform --index --default-index -i --index-url --extra-index-url -f --find-links
      --index-strategy --keyring-provider -P --upgrade-package --upgrade-group --resolution --prerelease
      --fork-strategy --exclude-newer --exclude-newer-package --no-sources-package --reinstall-package --link-mode
      -C --config-setting --config-settings-package --no-build-isolation-package --no-build-package
      --no-binary-package --cache-dir --refresh-package -p --python --color --allow-insecure-host --directory
      --project --config-file --from -c --constraints -b --build-constraints --overrides
    wraps: true
  uv tool run: *uv
  uvx: *uv
  poetry:
    values: -C --directory -P --project
  poetry|pipenv|pdm|hatch|pipx|rye|pixi run:
    values: --spec --python -e --environment --manifest-path -p --project -C --directory
    wraps: true
  coverage run:
    values: --concurrency --context --data-file --include --omit --source --debug --rcfile
    wraps: true
  conda|mamba|micromamba run:
    values: -n --name -p --prefix --cwd -r --root-prefix -e --env
    wraps: true
  npx|bunx|pnpx:
    values: -p --package -w --workspace --prefix --registry
    wraps: {prompts: true}
  npm:
    values: -C --prefix -w --workspace --registry --loglevel --cache --userconfig
  pnpm:
    values: -C --dir -F --filter --reporter --loglevel --workspace-concurrency
  yarn:
    values: --cwd
  bun:
    values: --cwd -F --filter -e --eval -p --print -t --test-name-pattern
  npm|pnpm|yarn|bun|bundle exec|dlx|x:
    values: -p --package -w --workspace -F --filter -C --dir --prefix --gemfile
    wraps: true
  mise:
    values: -C --cd -E --env -j --jobs
  mise|doppler|op|direnv|dotenv|infisical|aws-vault|kubectl|oc exec|x|run:
    wraps: {after: --, prompts: true}
  docker|podman:
    values: --config -c --context -H --host -l --log-level --tlscacert --tlscert --tlskey
  docker|podman compose: &compose
    values: >-
      -f --file -p --project-name --env-file --profile --project-directory --ansi --progress --parallel
  docker-compose: *compose
  docker|podman|docker-compose exec|run: &container
    values: >-
      --add-host -a --attach --cap-add --cap-drop --cgroup-parent --cgroupns --cidfile --cpu-period --cpu-quota
      -c --cpu-shares --cpus --cpuset-cpus --detach-keys --device --dns --dns-search --entrypoint -e --env --env-file
      --expose --gpus --group-add --health-cmd -h --hostname --index --ip --ipc -l --label --link --log-driver
      --log-opt -m --memory --memory-swap --mount --name --network --net --network-alias --pid --pids-limit --platform
      -p --publish --pull --restart --runtime --security-opt --shm-size --stop-signal --stop-timeout --sysctl --tmpfs
      --ulimit -u --user --userns --uts -v --volume --volumes-from -w --workdir
    wraps: {operands: 1, prompts: true}
  docker|podman compose|container exec|run: *container
