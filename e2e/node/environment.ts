function fromRunScript(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set: a kubelet may only be started by \`npx pnpm test:node\``);
  return value;
}

export const NODE_ADDRESS = fromRunScript('NODE_ADDRESS');
export const NODE_FOLDER = fromRunScript('NODE_FOLDER');
export const BINARIES = fromRunScript('KUBEBUILDER_ASSETS');
