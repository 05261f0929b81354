# It asks for DevWorkspaces. The installer adds their CRDs, and the other controllers start by themselves.
apiVersion: org.eclipse.che/v1
kind: CheCluster
metadata:
  name: che
  namespace: default
spec:
  devWorkspace:
    enable: true
  k8s:
    ingressDomain: example.test
  server:
    cheHost: che.example.test
    customCheProperties:
      CHE_INFRA_KUBERNETES_ENABLE__UNSUPPORTED__K8S: 'true'
