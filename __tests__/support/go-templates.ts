import fc from 'fast-check';

const pick = fc.constantFrom;
const words = (text) => pick(...text.split(' '));

const operand = fc.oneof(
  words('.a .a .b . $ $.a $x $x .missing .a.b "a" "" "1" `r` 1 2 0 1.5 2.0 true nil \'c\' "%s-%q" "(" dict list'),
  words('.a .b "a" 2'),
);
const functions = words(`and or not eq ne lt len index print printf upper trim quote replace trimPrefix b64enc indent \
add atoi hasKey dict list first splitList split ternary default regexFind fail toJson`);

const { pipeline, statements } = fc.letrec((tie) => ({
  argument: fc.oneof(
    { maxDepth: 2 },
    { arbitrary: operand, weight: 4 },
    fc.tuple(tie('pipeline'), pick('', '', '', '.a')).map(([inner, field]) => `(${inner})${field}`),
  ),
  call: fc.tuple(functions, fc.array(tie('argument'), { maxLength: 3 })).map((parts) => parts.flat().join(' ')),
  pipeline: fc
    .tuple(fc.oneof(operand, tie('call')), fc.array(tie('call'), { maxLength: 1 }))
    .map((stages) => stages.flat().join(' | ')),
  statement: fc.oneof(
    { maxDepth: 2 },
    { arbitrary: tie('pipeline').map((inner) => `{{ ${inner} }}`), weight: 4 },
    pick('a', ' b\n', '{{- /* c */ -}}', '{{ template "t" . }}', '{{ template "u" }}', '{{ break }}', ' {{- .a -}} '),
    fc.tuple(pick('$x :=', '$x =', '$ :='), tie('pipeline')).map((parts) => `{{ ${parts.join(' ')} }}`),
    fc
      .tuple(
        pick('if', 'with', 'range', 'with $x :=', 'range $k, $x :=', 'block "v"'),
        tie('pipeline'),
        tie('statements'),
        pick('', '', '{{ else }}e', '{{ else if .b }}f', '{{ else with .b }}{{ . }}'),
      )
      .map(([keyword, head, body, rest]) => `{{ ${keyword} ${head} }}${body}${rest}{{ end }}`),
  ),
  statements: fc.array(tie('statement'), { minLength: 1, maxLength: 2 }).map((parts) => parts.join('')),
}));

/** Templates that mostly parse, and often fail to run. */
export const wellFormed = fc.oneof(
  pipeline.map((inner) => `{{ $x := .b }}{{ ${inner} }}`),
  statements.map((body) => `{{ define "t" }}{{ .a }}{{ end }}{{ $x := .b }}${body}`),
);

const fragment = fc.oneof(
  pick(' ', ' ', '\n', '\t', '\u00a0', '{{', '}}', '{{- ', ' -}}', '{{ end }}', '{{ else }}', '/*', '*/'),
  words('. .a $ $x , := = == | ( ) " \' ` \\ - + _ : é € 😀 if else end define range with nil true continue f'),
  words(`0 1 8 08 0x 0x1F 0b2 0o7 1_0 1__0 e E+1 p1 .5 1. 1e999 1i 1+2i 18446744073709551616 "a" 'a' 'ab' '' \
'\\n' '\\'' "\\d" "\\x4" "\\u00e9" "\\ud800" "\\400" "\\'"`),
);

/** Templates with a slip or two, and actions of any tokens at all. */
export const malformed = fc.oneof(
  fc.tuple(wellFormed, fc.nat(), fc.nat(2), fc.oneof(fragment, fc.constant(''))).map(([text, place, cut, insert]) => {
    const at = place % text.length;
    return text.slice(0, at) + insert + text.slice(at + cut);
  }),
  fc.array(fragment, { maxLength: 5 }).map((parts) => `{{ $x := 1 }}{{${parts.join('')}}}`),
  fc.array(fragment, { maxLength: 4 }).map((parts) => `{{ $x := 1 }}{{ f ${parts.join(' ')} }}`),
);
