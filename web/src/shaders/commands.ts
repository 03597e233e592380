import type { CommandShader } from '../generated/c.js';
import { commandShader, type Language } from './text.js';

export type CommandTexts = Record<CommandShader, string>;

export async function commandTexts(language: Language): Promise<CommandTexts> {
  return {
    cover: await commandShader(language, 'cover'),
    clear: await commandShader(language, 'clear'),
    copy: await commandShader(language, 'copy'),
    blur: await commandShader(language, 'blur'),
  };
}
