import type { Deployed } from '../../../deploy/deployed';
import type { Document } from '../../../manifests/document';
import { encryptedIn, isSopsFile } from '../../../manifests/sops/encrypted-files';
import { valueAt } from '../../../manifests/value';
import type { Snapshot } from '../../../secrets/snapshot';
import { cached } from '../../../util/collections';

/** An object that Kustomize or a GitOps tool reads while it is still encrypted. */
export interface EncryptedObject {
  readonly object: Deployed;
  /** As sops wrote it. */
  readonly written: Document;
}

const found = new WeakMap<Snapshot, readonly EncryptedObject[]>();

export const encryptedObjectsIn = (snapshot: Snapshot): readonly EncryptedObject[] => cached(found, snapshot, find);

function find(snapshot: Snapshot): EncryptedObject[] {
  const files = snapshot.sources.scanned.filter(
    (file) => isSopsFile(file) && !snapshot.overlays.decrypted.has(file.path),
  );
  return (files.length ? snapshot.deployed(files) : []).flatMap((object) => {
    const { document, isInUse, build, target, value } = object;
    // An operator that decrypts its own resources needs them to arrive encrypted.
    if (!isInUse || value.sops || !value.kind || document.form === 'embedded') return [];
    if (!build && (object.partial || !target.route.length)) return [];
    const written = encryptedIn(document.file).find(({ yaml }) => yaml?.offset === document.yaml?.offset);
    return written && valueAt(written.value, 'kind') ? { object, written } : [];
  });
}
