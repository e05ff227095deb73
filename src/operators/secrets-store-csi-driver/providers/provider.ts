import type { ParameterFault, ParameterField } from './field';

/** What one provider makes of `parameters`. */
export interface CsiProvider {
  /** The parameter that lists the objects to mount. */
  readonly listedIn: string;
  readonly ignoresCase?: boolean;
  /** The objects in that parameter's YAML, if it is not simply a list of them. */
  objectsIn?(listing: ParameterField): (ParameterField | ParameterFault)[];
  /** The keys of an object that it reads. */
  readonly keys: readonly string[];
  /** The key that pins an object, where pinning is a choice. */
  readonly versionKey?: string;
  /** How to pin an object. */
  readonly howToPin: string;
  faults(parameters: ParameterField, objects: readonly ParameterField[]): ParameterFault[];
  /** The files that an object is mounted as. Undefined stands for a name that is not known. */
  filesOf(object: ParameterField, parameters: ParameterField): (string | undefined)[];
}
