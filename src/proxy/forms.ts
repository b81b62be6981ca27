// The form in which each result was first sent. A provider must get the same bytes in every later request.
import { createCipheriv, createDecipheriv, createHash, randomBytes } from 'node:crypto';
import { utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { PROXY_FORMS_FOLDER } from '../archive/expire.js';
import { makePrivateFolder, readPrivateFile, writePrivateFile } from '../archive/private-files.js';
import { attempt } from '../attempt.js';
import { stateFolder } from '../folders.js';

/** Its texts are JSON strings with one character for each byte of UTF-8, ready to be put into a body. */
export interface Form {
  /** Absent for a result that was sent as it came. */
  text?: string;
  /** Set when `text` refers to earlier text: the digest of that history, and the text to send after any other. */
  leansOn?: { history: string; otherwise?: string };
}

export const AS_IT_CAME: Form = {};

export const toBodyText = (text: string): string => Buffer.from(JSON.stringify(text)).toString('latin1');
export const fromBodyText = (json: string): string => JSON.parse(Buffer.from(json, 'latin1').toString());

export interface Forms {
  /** `secret` is a digest of the raw result. It names the file and decrypts it, and is itself never stored. */
  get(secret: string): Form | undefined;
  /** Gives the form to send: this one if it could be stored, and otherwise the raw result. */
  keep(secret: string, form: Form): Form;
}

interface Held {
  form: Form;
  touched: number;
}

/** Never in the temp folder's stand-in, which may not outlast a reboot. */
export const formsFolder = (env: NodeJS.ProcessEnv): string => join(stateFolder(env), PROXY_FORMS_FOLDER);

/** Enough for ten conversations of 200,000 tokens. Forms past it are read from disk again. */
const HELD_BYTES = 8_000_000;
const ENTRY_BYTES = 300;
/** A file's time says when it was last used, for expiry. It need not be more exact than this. */
const TOUCH_EVERY_MS = 3_600_000;
const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export function openForms(env: NodeJS.ProcessEnv): Forms {
  const folder = formsFolder(env);
  const pathOf = (secret: string): string => join(folder, derive('name', secret).toString('hex'));
  const held = new LRUCache<string, Held>({
    maxSize: HELD_BYTES,
    sizeCalculation: ({ form }) => ENTRY_BYTES + (form.text?.length ?? 0) + (form.leansOn?.otherwise?.length ?? 0),
  });

  const load = (secret: string): Held | undefined => {
    try {
      const entry = { form: decrypt(readPrivateFile(pathOf(secret)), secret), touched: 0 };
      held.set(secret, entry);
      return entry;
    } catch (error) {
      // A file that cannot be read at this moment must not be written over.
      const isMissing = ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');
      return isMissing ? undefined : { form: AS_IT_CAME, touched: Date.now() };
    }
  };

  return {
    get(secret) {
      const entry = held.get(secret) ?? load(secret);
      const now = Date.now();
      if (entry && now - entry.touched > TOUCH_EVERY_MS) {
        attempt(() => utimesSync(pathOf(secret), now / 1000, now / 1000));
        entry.touched = now;
      }
      return entry?.form;
    },
    keep(secret, form) {
      const kept = attempt(() => writeFormsFile(pathOf(secret), encrypt(form, secret))) ? form : AS_IT_CAME;
      held.set(secret, { form: kept, touched: Date.now() });
      return kept;
    },
  };
}

/** `purge` may have removed the folder at any time. */
export function writeFormsFile(path: string, content: string | Buffer): boolean {
  const folder = dirname(path);
  if (![dirname(folder), folder].every(makePrivateFolder)) return false;
  writePrivateFile(path, content);
  return true;
}

const derive = (purpose: string, secret: string): Buffer =>
  createHash('sha256').update(`${purpose} ${secret}`).digest();

function encrypt(form: Form, secret: string): Buffer {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, derive('key', secret), nonce);
  return Buffer.concat([nonce, cipher.update(JSON.stringify(form), 'latin1'), cipher.final(), cipher.getAuthTag()]);
}

function decrypt(file: Buffer, secret: string): Form {
  const decipher = createDecipheriv(CIPHER, derive('key', secret), file.subarray(0, NONCE_BYTES));
  decipher.setAuthTag(file.subarray(-TAG_BYTES));
  const plain = Buffer.concat([decipher.update(file.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
  return JSON.parse(plain.toString('latin1'));
}
