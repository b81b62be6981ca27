name: table
about: Tables of containers, Kubernetes objects, processes and packages
commands:
  - docker|podman ps|images
  - docker|podman compose|container|image|volume|network ps|ls
  - kubectl|oc get|top
  - helm list|ls
  - ps|df|lsof
  - pip|pip3 list
  - uv pip list
syntax:
  docker|podman:
    guard:
      only: [logs|ps|images|build, compose logs|ps|build]
  docker-compose:
    guard:
      only: logs|ps|build
  docker|podman ps|images:
    values: -f --filter --format -n --last
  kubectl|oc:
    values: >-
      -n --namespace --context --kubeconfig --cluster --user -o --output -l --selector -L --label-columns -f --filename
      -c --container --field-selector --sort-by
    guard:
      only: get|describe|logs
  ps:
    values: -o -O -p -u -U -g -G -C -t --sort
output: table
finishes: true
unattended: true
flags:
  machine: ["-o jsonpath*|go-template*|custom-columns*|name", --template, --raw]
  live: [-w, --watch]
