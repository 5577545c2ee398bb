export interface Build {
  version: string;
  enterprise: boolean;
}

export const RECORDED_BUILD: Build = { version: '8.1.1.1', enterprise: false };

export function buildOfImage(image: string): Build {
  const [repository = '', tag = ''] = (image.split('@')[0]?.split('/').at(-1) ?? '').split(':');
  const numbers = /\d+(\.\d+){1,3}/.exec(tag)?.[0].split('.');
  return {
    version: numbers ? [...numbers, '0', '0'].slice(0, 4).join('.') : RECORDED_BUILD.version,
    enterprise: repository.includes('enterprise') || tag.startsWith('ee-'),
  };
}

export function isAtLeast(build: Build, version = '0'): boolean {
  return build.version.localeCompare(version, 'en', { numeric: true }) >= 0;
}
