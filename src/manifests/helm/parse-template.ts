import { type Action, actionsIn, BrokenTemplate } from '../../util/go/template-actions';
import { limits } from '../../util/limits';
import { Masks } from '../masking/masks';
import { isSilent, keywordOf, switchesOff } from './actions';
import { type Cursor, Printer, startOfOutput } from './printer';
import type { Block, Body, Branch, Template, TemplateNode } from './template';

/** A block or `define` that is not closed yet, with what to go back to. */
interface OpenBlock {
  readonly opened: Block | Body;
  readonly nodes: TemplateNode[];
  readonly branch: Branch | undefined;
  readonly cursor: Cursor;
}

/** Throws `BrokenTemplate`. */
export function parseTemplate(source: string): Template {
  const masks = new Masks('helm');
  const printer = new Printer(source, masks);
  const bodies: Body[] = [{ offset: 0, end: source.length, isDefine: false, nodes: printer.nodes }];
  const frames: OpenBlock[] = [];

  function enterBranch(block: Block, opener: Action): void {
    const branch = { block, opener, nodes: [] };
    block.branches.push(branch);
    Object.assign(printer, { branch, nodes: switchesOff(opener) ? [] : branch.nodes });
  }

  function open(action: Action, keyword: string): void {
    if (frames.length >= limits.nesting) throw new BrokenTemplate(action.offset, 'its blocks are nested too deeply');
    const { nodes, branch, cursor } = printer;
    if (keyword === 'define') {
      const body = { offset: action.offset, end: source.length, isDefine: true, nodes: [] };
      bodies.push(body);
      frames.push({ opened: body, nodes, branch, cursor });
      Object.assign(printer, { nodes: body.nodes, branch: undefined, cursor: startOfOutput });
    } else {
      const block = { offset: action.offset, end: source.length, keyword, parent: branch, branches: [] };
      nodes.push(block);
      frames.push({ opened: block, nodes, branch, cursor });
      enterBranch(block, action);
    }
  }

  function close(action: Action, keyword: 'else' | 'end'): void {
    const frame = frames.at(-1);
    const block = frame && 'branches' in frame.opened ? frame.opened : undefined;
    if (!frame || (keyword === 'else' && !block)) {
      throw new BrokenTemplate(action.offset, `an \`${keyword}\` belongs to no block`);
    }
    const printedNothing = !block || (printer.branch && switchesOff(printer.branch.opener));
    if (keyword === 'else' || printedNothing) printer.cursor = frame.cursor;
    if (keyword === 'else' && block) enterBranch(block, action);
    else {
      frames.pop();
      frame.opened.end = action.end;
      Object.assign(printer, { nodes: frame.nodes, branch: frame.branch });
    }
  }

  let previous: Action | undefined;
  for (const action of actionsIn(source)) {
    printer.text(previous?.end ?? 0, action.offset, previous?.trimsRight, action.trimsLeft);
    const keyword = keywordOf(action);
    if (keyword === 'else' || keyword === 'end') close(action, keyword);
    else if (keyword) open(action, keyword);
    else if (!isSilent(action)) printer.output(action);
    previous = action;
  }
  printer.text(previous?.end ?? 0, source.length, previous?.trimsRight);
  const unclosed = frames.at(-1);
  if (unclosed) throw new BrokenTemplate(unclosed.opened.offset, 'a block has no `end`');
  return { source, masks, bodies };
}
