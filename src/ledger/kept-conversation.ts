// A conversation on disk, with its ledger in the same folder.
import { attempt } from '../attempt.js';
import type { AgentCall, Conversation } from '../conversation/conversation.js';
import { type Home, openFolder, type Proof } from '../conversation/folders.js';
import { diskConversation, isLeftAlone } from '../conversation/on-disk.js';
import { subjectOf } from '../conversation/subject.js';
import { type Delivery, deliverRaw } from '../deliver/deliver.js';
import { noteCall } from './store.js';

export function keptConversation(home: Home): Conversation {
  const { settings, proof } = home;
  let folder: string | undefined;
  const open = (): string | undefined => (folder ??= attempt(() => openFolder(home)));
  const note = (call: AgentCall, delivery: Delivery): void => {
    if (settings.mode === 'off' || isLeftAlone(call, settings) || subjectOf(call).touchesSecrets) return;
    const opened = open();
    // A projected id recalls nothing.
    const id = settings.mode === 'observe' ? undefined : delivery.id;
    if (opened) attempt(() => noteCall(opened, call, { ...delivery, id }, settings));
  };
  // Such a host shows rclm only its commands. Its edits and plans are known from its record alone.
  const notingProof: Proof | undefined =
    proof &&
    ((bookmark) => {
      const proven = proof(bookmark);
      for (const { call, text } of proven.results)
        if (call.kind !== 'shell') note(call, deliverRaw(call, Buffer.from(text), call.kind));
      return proven;
    });

  const conversation = diskConversation({ ...home, proof: notingProof }, open);
  return {
    ...conversation,
    remember(call, delivery) {
      conversation.remember(call, delivery);
      note(call, delivery);
    },
  };
}
