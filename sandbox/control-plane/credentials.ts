import { KeyObject, randomBytes, webcrypto } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as x509 from '@peculiar/x509';
import { stringify } from 'yaml';

const ALGORITHM = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
const DAY_MS = 86_400_000;

export interface Credentials {
  /** Self-signed: the API server's certificate, and so also its clients' authority. */
  cert: string;
  key: string;
  adminToken: string;
  files: { cert: string; key: string; tokens: string };
}

/** New for every run, so nothing expires and an old kubeconfig opens no later sandbox. */
export async function createCredentials(folder: string, addresses: string[]): Promise<Credentials> {
  const keys = await webcrypto.subtle.generateKey(ALGORITHM, true, ['sign', 'verify']);
  const certificate = await x509.X509CertificateGenerator.createSelfSigned({
    name: 'CN=gantry-sandbox',
    notBefore: new Date(Date.now() - DAY_MS),
    notAfter: new Date(Date.now() + 365 * DAY_MS),
    signingAlgorithm: ALGORITHM,
    keys,
    extensions: [
      new x509.BasicConstraintsExtension(true, undefined, true),
      new x509.SubjectAlternativeNameExtension([
        { type: 'dns', value: 'localhost' },
        { type: 'dns', value: 'kubernetes.default.svc' },
        ...addresses.map((value) => ({ type: 'ip' as const, value })),
      ]),
    ],
  });
  const cert = `${certificate.toString('pem')}\n`;
  const key = KeyObject.from(keys.privateKey).export({ type: 'sec1', format: 'pem' }).toString();
  const adminToken = randomBytes(24).toString('hex');

  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const save = (name: string, text: string) => {
    writeFileSync(join(folder, name), text, { mode: 0o600 });
    return join(folder, name);
  };
  const files = {
    cert: save('tls.crt', cert),
    key: save('tls.key', key),
    tokens: save('tokens.csv', `${adminToken},sandbox-admin,sandbox-admin,system:masters\n`),
  };
  return { cert, key, adminToken, files };
}

export function writeKubeconfig(
  path: string,
  access: { url: string; cert: string; token: string },
) {
  const name = 'gantry-sandbox';
  const authority = Buffer.from(access.cert).toString('base64');
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': name,
    contexts: [{ name, context: { cluster: name, user: name, namespace: 'default' } }],
    clusters: [{ name, cluster: { server: access.url, 'certificate-authority-data': authority } }],
    users: [{ name, user: { token: access.token } }],
  };
  writeFileSync(path, stringify(config), { mode: 0o600 });
}
