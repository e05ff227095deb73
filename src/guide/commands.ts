/** Stops an operator that its chart labelled with this name, in whichever namespace it runs. */
export const scaleToZero = (name: string): string[] => [
  `kubectl get deployments --all-namespaces --selector app.kubernetes.io/name=${name} --output yaml |`,
  '  kubectl scale --replicas 0 --filename -',
];
