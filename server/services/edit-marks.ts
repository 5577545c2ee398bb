import type { Stored, WatchCache } from '@/clients/kubernetes';
import { sameJson, valueAt } from '@/model/json';
import { clusterAnnotations } from '@/model/names';
import { Refusal } from '../rest/refusal';

type Source = Pick<WatchCache<Stored>, 'list' | 'subscribe'>;

interface Mark {
  version: number;
  /** False if the last edit came before this process, and `version` is merely the first it saw. */
  witnessed: boolean;
}

/**
 * The resourceVersion of each object's last edit. Status writes move an object's version all the
 * time, so Kubernetes' own check would refuse nearly every form that was open during a rollout.
 */
export class EditMarks {
  private readonly marks = new Map<string, Mark>();

  constructor(sources: Source[]) {
    for (const source of sources) {
      for (const object of source.list()) this.mark(object, false);
      source.subscribe(({ type, object, previous }) => {
        if (previous && (type === 'deleted' || previous.metadata.uid !== object.metadata.uid)) {
          this.marks.delete(previous.metadata.uid);
        }
        if (type === 'deleted') return;
        if (!previous) this.mark(object, false);
        else if (!sameJson(editedParts(previous), editedParts(object))) this.mark(object, true);
      });
    }
  }

  /** Refuses a body that was based on what `current` was before someone edited it. */
  assertUnedited(current: Stored, body: unknown): void {
    if (!this.isOutdated(current, body)) return;
    throw new Refusal(
      'edit-conflict',
      `${current.metadata.name} has been changed since you read it. Read it again and redo your edit.`,
    );
  }

  private isOutdated({ metadata }: Stored, body: unknown): boolean {
    const [uid, generation, version] = ['uid', 'generation', 'resourceVersion'].map(
      (key) => valueAt(body, ['metadata', key]) || undefined,
    );
    if (uid !== undefined && uid !== metadata.uid) return true;
    if (generation !== undefined && generation !== metadata.generation) return true;
    if (version === undefined) return false;
    if (!(Number(version) <= Number(metadata.resourceVersion))) return true;
    const mark = this.marks.get(metadata.uid);
    if (!mark || Number(version) >= mark.version) return false;
    return mark.witnessed || (generation === undefined && metadata.generation !== 1);
  }

  private mark({ metadata }: Stored, witnessed: boolean): void {
    this.marks.set(metadata.uid, { version: Number(metadata.resourceVersion), witnessed });
  }
}

/** The generation stands for the spec. */
function editedParts({ metadata: { uid, generation, labels, annotations } }: Stored) {
  // The operator takes this one off, right after a write that names a template.
  const { [clusterAnnotations.resyncTemplate]: _request, ...others } = annotations ?? {};
  return { uid, generation, labels, annotations: others };
}
