export const KUBERNETES_VERSION = '1.34.3';

/** The newest etcd that conda-forge builds. */
export const CONDA_ETCD_VERSION = '3.4.16';

/** The etcd that this Kubernetes was released with. Unlike 3.4, it has builds for arm64. */
export const RELEASED_ETCD_VERSION = '3.6.5';
