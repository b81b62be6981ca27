name: helm-template
about: The manifests that Helm and Kustomize render, and kubectl describe
commands: [helm template, helm get manifest, kustomize build, kubectl|oc kustomize|describe]
syntax:
  helm:
    values: -n --namespace --kube-context --kubeconfig -f --values --set --set-string -s --show-only -o --output --version
output: answer
finishes: true
unattended: true
