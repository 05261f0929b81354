apiVersion: v2
name: evenkeel
description: Kubernetes controllers for DevWorkspaces and stuck nodes
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: '>=1.30.0-0'
