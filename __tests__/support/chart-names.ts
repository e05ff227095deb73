export const values = {
  db: { name: 'orders' },
  stages: ['blue', 'green'],
  users: { zoe: { active: true }, adam: { active: true }, eve: { active: false } },
  empty: '',
  password: 'correct horse!',
};

export const helpers = `{{- define "shop.fullname" -}}
{{- if .Values.fullnameOverride }}
{{- .Values.fullnameOverride }}
{{- else }}
{{- $base := .Values.nameOverride | default .Chart.Name }}
{{- if contains $base .Release.Name }}{{ .Release.Name }}{{ else }}{{ printf "%s-%s" .Release.Name $base | trunc 63 | trimSuffix "-" }}{{ end }}
{{- end }}
{{- end }}
{{- define "loop" }}{{ include "loop" . }}{{ include "loop" . }}{{ end }}
`;

export const secretNamed = (name) => `---\napiVersion: v1\nkind: Secret\nmetadata:\n  name: ${name}\n`;

/** Templates, and the Secrets that release `web` of chart `shop` gets from them in namespace `shop`. */
export const namings = [
  ['a value', secretNamed('{{ .Values.db.name }}'), ['orders']],
  ['a quoted value', secretNamed('{{ .Values.db.name | quote }}'), ['orders']],
  ['the release', secretNamed('"{{ .Release.Name }}-{{ $.Release.Namespace }}"'), ['web-shop']],
  ['a named template', secretNamed('{{ include "shop.fullname" . }}-db'), ['web-shop-db']],
  ['a default', secretNamed('{{ .Values.empty | default (printf "%s-db" .Chart.Name) }}'), ['shop-db']],
  ['an index', secretNamed('{{ index .Values "db" "name" | replace "s" "" }}'), ['order']],
  ['a variable', `{{- $db := .Values.db }}\n${secretNamed('{{ $db.name }}')}`, ['orders']],
  ['with', `{{- with .Values.db }}\n${secretNamed('{{ .name }}')}{{- end }}\n`, ['orders']],
  [
    'a range over a list',
    `{{- range .Values.stages }}\n${secretNamed('{{ $.Release.Name }}-{{ . }}')}{{- end }}\n`,
    ['web-blue', 'web-green'],
  ],
  [
    'a range over a mapping, with a condition',
    `{{- range $name, $user := .Values.users }}\n{{- if $user.active }}\n${secretNamed('user-{{ $name }}')}{{- end }}\n{{- end }}\n`,
    ['user-adam', 'user-zoe'],
  ],
];
