import type { Piece } from '../model/pieces.js';
import { gapMark } from './marks.js';

export function renderPiece(output: Buffer, piece: Piece): Buffer {
  if (piece.kind === 'verbatim') return output.subarray(piece.start, piece.end);
  return Buffer.from(piece.kind === 'gap' ? `${gapMark(piece)}\n` : piece.text);
}

export function render(output: Buffer, pieces: readonly Piece[]): Buffer {
  return Buffer.concat(pieces.map((piece) => renderPiece(output, piece)));
}
