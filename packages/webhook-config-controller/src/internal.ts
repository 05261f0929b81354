// For evenkeel's own packages, which are released in step with this one. Nothing here is a promise.

export { leaveLastingCertificate } from './certificate/lasting';
export { SERVER_CERTIFICATE_FOLDER, SERVER_PORTS } from './setup/names';
export { planUninstall, type UninstallStep } from './uninstall/plan';
