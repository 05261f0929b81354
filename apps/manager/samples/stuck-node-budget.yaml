# It lets no pod of the workload go, so the node that they run on can never be drained.
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ledger
  namespace: default
spec:
  maxUnavailable: 0
  selector:
    matchLabels:
      app: ledger
