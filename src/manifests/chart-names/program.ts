import { perFile } from '../../tree/source-file';
import { type Action, actionsIn, BrokenTemplate } from '../../util/go/template-actions';
import { limits } from '../../util/limits';
import { keywordOf } from '../helm/actions';

/** An `if`, `with`, `range` or `define`, with its `else` branches. */
export interface ChartControl {
  readonly keyword: string;
  readonly offset: number;
  end: number;
  readonly arms: { readonly opener: Action; readonly steps: ChartStep[] }[];
}

/** Text is as it is printed. */
export type ChartStep = string | Action | ChartControl;

export interface ChartProgram {
  readonly steps: readonly ChartStep[];
  readonly defined: ReadonlyMap<string, readonly ChartStep[]>;
}

/** A template's flow of control. Empty when Helm cannot read it. */
export const programOf = perFile(({ text }): ChartProgram => {
  const [steps, defined]: [ChartStep[], Map<string, ChartStep[]>] = [[], new Map()];
  const broken = { steps: [], defined: new Map() };
  const open: ChartControl[] = [];
  const add = (step: ChartStep) => (open.at(-1)?.arms.at(-1)?.steps ?? steps).push(step);
  let previous: Action | undefined;
  try {
    for (const action of actionsIn(text)) {
      const between = text.slice(previous?.end ?? 0, action.offset);
      const started = previous?.trimsRight ? between.trimStart() : between;
      add(action.trimsLeft ? started.trimEnd() : started);
      previous = action;
      const [keyword, inner] = [keywordOf(action), open.at(-1)];
      if (!keyword) add(action);
      else if (keyword === 'else') inner?.arms.push({ opener: action, steps: [] });
      else if (keyword === 'end') Object.assign(open.pop() ?? {}, { end: action.end });
      else {
        const arm = { opener: action, steps: [] };
        const control = { keyword, offset: action.offset, end: text.length, arms: [arm] };
        if (keyword === 'define') defined.set(/"(.*)"/.exec(action.body)?.[1] ?? '', arm.steps);
        else add(control);
        if (open.push(control) > limits.nesting) return broken;
      }
    }
  } catch (error) {
    if (error instanceof BrokenTemplate) return broken;
    throw error;
  }
  return open.length ? broken : { steps, defined };
});
