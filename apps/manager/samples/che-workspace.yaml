# The editor gets a path on Che's gateway, and the preview a host of its own. It reaches Running.
apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspace
metadata:
  name: che-routed
  namespace: default
spec:
  started: true
  routingClass: che
  template:
    components:
      - name: tools
        container:
          image: example.test/editor:1
          endpoints:
            - name: editor
              targetPort: 3100
              attributes:
                type: main
                urlRewriteSupported: true
            - name: preview
              targetPort: 3000
