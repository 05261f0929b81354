# A web server with a cache that outlives restarts. It reaches Running.
apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspace
metadata:
  name: healthy
  namespace: default
spec:
  started: true
  template:
    components:
      - name: tools
        container:
          image: example.test/node:24
          memoryLimit: 512Mi
          endpoints:
            - name: web
              targetPort: 3000
          volumeMounts:
            - name: cache
              path: /home/user/.cache
      - name: cache
        volume:
          size: 1Gi
