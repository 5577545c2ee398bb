import {
  dataVolume,
  durableCluster,
  fileNamespace,
  IMAGE,
  memoryCluster,
  memoryNamespace,
} from '../../support/fixtures';
import { NEWER_IMAGE } from '../../sandbox/operator/checks';

// Without the gate, a budget that Gantry left open admits evictions while Gantry is dead.
const podSpec = { readinessGateEnabled: true };
const storage = { volumes: [dataVolume({ initMethod: 'deleteFiles', wipeMethod: 'deleteFiles' })] };

const oneCopy = (settings = {}) => ({
  aerospikeConfig: { namespaces: [{ ...memoryNamespace('test', 1), ...settings }] },
});
const lone = { size: 2, image: IMAGE, ...oneCopy() };

export const LOSSY_EDITS = [
  { size: 1 },
  { image: NEWER_IMAGE },
  oneCopy({ 'nsup-period': 60 }),
  oneCopy({ name: 'renamed' }),
  lone,
];

/**
 * The clusters under chaos. `counted` gets only operations, so that each restart has one cause.
 * The one with an `undo` has a single copy and never gets consent, so none of its servers may stop.
 */
export const FLEET = [
  {
    budget: 1,
    namespace: memoryNamespace,
    copies: [2, 3],
    manifest: memoryCluster({ podSpec }, 'memory'),
  },
  {
    budget: 1,
    namespace: fileNamespace,
    copies: [2, 3],
    manifest: durableCluster({ podSpec, storage }, 'disk'),
  },
  {
    budget: 2,
    namespace: memoryNamespace,
    copies: [3],
    manifest: memoryCluster(
      {
        podSpec,
        size: 4,
        rollingUpdateBatchSize: 3,
        aerospikeConfig: { namespaces: [memoryNamespace('test', 3)] },
      },
      'batch',
    ),
  },
  { budget: 1, counted: true, manifest: memoryCluster({ fastRefill: true }, 'counted') },
  {
    budget: 0,
    undo: { ...lone, operations: null },
    manifest: memoryCluster({ podSpec, ...lone }, 'lone'),
  },
];

export function randomEdit({ pick }, { namespace, copies }) {
  const racks = pick([[1], [1, 2], [2]]).map((id) => ({ id, revision: pick(['a', 'b']) }));
  const settings = { ...namespace('test', pick(copies)), 'nsup-period': pick([0, 60, 120]) };
  return pick([
    { size: pick([3, 4, 5]) },
    { size: pick([3, 4, 5]) },
    { image: pick([IMAGE, NEWER_IMAGE]) },
    { aerospikeConfig: { namespaces: [settings] }, enableDynamicConfigUpdate: pick([true, false]) },
    { aerospikeConfig: { service: { 'log-millis': pick([true, false]) } } },
    { rackConfig: pick([null, { racks }]) },
    { paused: pick([true, false, false, false]) },
  ]);
}
