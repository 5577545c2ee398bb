import config from './config.sh';
import control from './control.sh';
import data from './data.sh';
import decision from './decision.sh';
import devices from './devices.sh';
import init from './init.sh';
import pod from './pod.sh';
import start from './start.sh';
import volumes from './volumes.sh';

/** The files that each rack's ConfigMap holds beside `aerospike.conf`. */
export const podScripts: Record<string, string> = {
  'config.sh': config,
  'control.sh': control,
  'data.sh': data,
  'decision.sh': decision,
  'devices.sh': devices,
  'init.sh': init,
  'pod.sh': pod,
  'start.sh': start,
  'volumes.sh': volumes,
};
