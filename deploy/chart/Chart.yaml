apiVersion: v2
name: gantry
description: A web console, REST API and Kubernetes operator for Aerospike Community Edition
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: '>=1.30.0-0'
