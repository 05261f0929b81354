# What a workspace would ask of the class che, for when no workspace controller runs. It becomes Ready.
apiVersion: controller.devfile.io/v1alpha1
kind: DevWorkspaceRouting
metadata:
  name: che-routed
  namespace: default
spec:
  devworkspaceId: sample
  routingClass: che
  podSelector:
    app: sample
  endpoints:
    tools:
      - name: editor
        targetPort: 3100
        attributes:
          urlRewriteSupported: true
      - name: preview
        targetPort: 3000
