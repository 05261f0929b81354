# It mounts a claim that nobody made. The scheduler says so, and the workspace fails at once.
apiVersion: workspace.devfile.io/v1alpha2
kind: DevWorkspace
metadata:
  name: missing-claim
  namespace: default
spec:
  started: true
  template:
    attributes:
      controller.devfile.io/storage-type: ephemeral
      pod-overrides:
        spec:
          volumes:
            - name: datasets
              persistentVolumeClaim:
                claimName: team-datasets
    components:
      - name: tools
        attributes:
          container-overrides:
            volumeMounts:
              - name: datasets
                mountPath: /datasets
        container:
          image: example.test/python:3
