// For evenkeel's own packages, which are released in step with this one. Nothing here is a promise.

export { issueCertificate } from './certificate/issue';
export { SERVER_CERTIFICATE_FOLDER, SERVER_PORTS } from './server/names';
