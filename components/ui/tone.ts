/** Green is healthy, blue is moving, amber means look, red is broken. */
export type Tone = 'neutral' | 'healthy' | 'moving' | 'look' | 'broken';

export const toneText: Record<Tone, string> = {
  neutral: 'text-muted',
  healthy: 'text-healthy',
  moving: 'text-moving',
  look: 'text-look',
  broken: 'text-broken',
};

export const toneTint: Record<Tone, string> = {
  neutral: 'bg-sunken',
  healthy: 'bg-healthy-tint',
  moving: 'bg-moving-tint',
  look: 'bg-look-tint',
  broken: 'bg-broken-tint',
};
