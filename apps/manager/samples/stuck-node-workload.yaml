# It runs on a node that bears the cluster autoscaler's taint for removal.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ledger
  namespace: default
spec:
  selector:
    matchLabels:
      app: ledger
  template:
    metadata:
      labels:
        app: ledger
    spec:
      nodeName: stuck-node
      containers:
        - name: ledger
          image: example.test/ledger:1
