import { Label } from '@evenkeel/devworkspace-api';
import { ConfigMap, type Manifest, type Secret, type Volume, type VolumeMount } from '@evenkeel/runtime';
import { generatedLabels } from './selection';

const CONFIG_MAP = 'devworkspace-ssh-askpass';
const FILE = 'ssh-askpass.sh';
export const ASKPASS_PATH = `/.ssh-askpass/${FILE}`;

export const ASKPASS_VOLUME: Volume = {
  name: 'ssh-askpass',
  configMap: { name: CONFIG_MAP, defaultMode: 0o755 },
};
export const ASKPASS_MOUNT: VolumeMount = {
  name: ASKPASS_VOLUME.name,
  mountPath: ASKPASS_PATH,
  subPath: FILE,
  readOnly: true,
};

/** git sends its own prompts here too, and must never be given the passphrase. */
export const ASKPASS_SCRIPT = `#!/bin/sh
case $1 in
  'Enter passphrase for '*)
    if [ ! -f /etc/ssh/passphrase ]; then
      echo 'The SSH key needs a passphrase, but /etc/ssh/passphrase is missing' >&2
      exit 1
    fi
    cat /etc/ssh/passphrase
    ;;
esac
`;

/** Loads the key into an agent for later shells. It never fails: a workspace is useful without one. */
export const SSH_AGENT_SCRIPT = `(
  [ -f /etc/ssh/passphrase ] && [ -w "$HOME" ] || exit 0
  command -v ssh-agent >/dev/null && command -v ssh-add >/dev/null || exit 0
  umask 077
  ssh-agent -s | grep -v '^echo' >"$HOME/ssh-environment"
  chmod 600 "$HOME/ssh-environment"
  . "$HOME/ssh-environment"
  timeout 3 ssh-add /etc/ssh/dwo_ssh_key </etc/ssh/passphrase || exit 0
  line='. "$HOME/ssh-environment"'
  [ -w "$HOME/.bashrc" ] || exit 0
  grep -qxF "$line" "$HOME/.bashrc" || printf '\\n%s\\n' "$line" >>"$HOME/.bashrc"
) || true`;

export function askpassConfigMap(namespace: string | undefined): Manifest<ConfigMap> {
  const labels = generatedLabels(Label.watchConfigMap, 'ssh-askpass-secret');
  return ConfigMap.manifest({
    metadata: { name: CONFIG_MAP, namespace, labels },
    data: { [FILE]: ASKPASS_SCRIPT },
  });
}

export function hasSshPassphrase(secrets: readonly Manifest<Secret>[]): boolean {
  return secrets.some(
    ({ metadata, data }) => metadata.name === 'git-ssh-key' && data?.passphrase !== undefined,
  );
}
