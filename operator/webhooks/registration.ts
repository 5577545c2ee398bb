import { kinds, type V1ValidatingWebhookConfiguration } from '@/clients/kubernetes';
import { GROUP, CRD_VERSION } from '@/model/names';

export const REGISTRATION = { name: 'gantry' };

/** What the chart registers for its Service, here for a Gantry that runs outside Kubernetes. */
export function registrationAt(
  url: string,
  namespaces: string[],
): V1ValidatingWebhookConfiguration {
  const watched = { key: 'kubernetes.io/metadata.name', operator: 'In', values: namespaces };
  return {
    metadata: REGISTRATION,
    webhooks: [
      {
        name: `validate.${GROUP}`,
        clientConfig: { url },
        rules: [
          {
            apiGroups: [GROUP],
            apiVersions: [CRD_VERSION],
            resources: [kinds.cluster.plural, kinds.template.plural],
            operations: ['CREATE', 'UPDATE'],
          },
        ],
        // Finalizers and annotations can then be changed even while no Gantry answers.
        matchConditions: [
          {
            name: 'spec-changes',
            expression: 'oldObject == null || object.?spec != oldObject.?spec',
          },
        ],
        ...(namespaces.length > 0 && { namespaceSelector: { matchExpressions: [watched] } }),
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
        failurePolicy: 'Fail',
        timeoutSeconds: 10,
      },
    ],
  };
}

/** The names under which the API server calls Gantry, and so the ones to certify. */
export function hostsOf({ webhooks = [] }: V1ValidatingWebhookConfiguration): string[] {
  const hosts = webhooks.map(({ clientConfig: { url = '', service } }) =>
    service
      ? `${service.name}.${service.namespace}.svc`
      : new URL(url).hostname.replace(/^\[|\]$/g, ''),
  );
  return [...new Set(hosts)];
}
