apiVersion: example.test/v1
kind: Site
metadata: { name: blog }
spec: { title: Hello }
