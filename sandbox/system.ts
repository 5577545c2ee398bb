import { SandboxError } from './sandbox-error';

const ARCHITECTURES = ['x64', 'arm64'];

export function assertSupportedSystem(
  platform: string = process.platform,
  arch: string = process.arch,
) {
  if (platform === 'linux' && ARCHITECTURES.includes(arch)) return;
  throw new SandboxError(
    [
      `The sandbox needs Linux on x64 or arm64, and this is ${platform} on ${arch}.`,
      'Run Gantry on a kind cluster instead:',
      '',
      '  kind create cluster --name gantry',
      '  gantry serve --context kind-gantry --install-crds',
      '',
      'In a clone, the second is: npm start -- serve --context kind-gantry --install-crds',
    ].join('\n'),
  );
}
