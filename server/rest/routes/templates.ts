import { templateSchema } from '@/model/api/template';
import { apiPaths } from '@/model/rest/paths';
import { pageOf } from '@/model/rest/shapes';
import { templateSummarySchema } from '@/model/rest/summary';
import { onTemplates } from '../../auth/rights';
import { cached, templates } from '../../services/collections';
import { listPage } from '../../services/listing';
import { templateSummary } from '../../services/summaries';
import { createTemplate, deleteTemplate, editTemplate } from '../../services/template-writes';
import { manifestBody, mergePatchBody } from '../body';
import { fleetQuery, pageQuery, writeQuery, type FleetQuery } from '../queries';
import { EDIT_PROBLEMS } from '../refusal';
import { route, type SignedInCall } from '../route';

const TEMPLATES = '/namespaces/{namespace}/templates';
const TEMPLATE = `${TEMPLATES}/{name}`;

function listTemplates({ caller, services: { store } }: SignedInCall, query: FleetQuery) {
  const view = { caller, right: onTemplates('list'), query };
  return listPage(store.templates, view, (template) => templateSummary(store, template));
}

export const templateRoutes = [
  route({
    id: 'listTemplates',
    method: 'GET',
    path: '/templates',
    summary: 'Summarise the templates',
    access: {
      signedIn: 'Covers the Kubernetes namespaces where you may list aerospikeclustertemplates.',
    },
    query: fleetQuery,
    answer: { status: 200, schema: pageOf(templateSummarySchema) },
    handle: (call) => listTemplates(call, call.query),
  }),
  route({
    id: 'listTemplatesInNamespace',
    method: 'GET',
    path: TEMPLATES,
    summary: 'Summarise the templates of one Kubernetes namespace',
    access: onTemplates('list'),
    query: pageQuery,
    answer: { status: 200, schema: pageOf(templateSummarySchema) },
    handle: (call) => listTemplates(call, { ...call.query, ...call.params }),
  }),
  route({
    id: 'createTemplate',
    method: 'POST',
    path: TEMPLATES,
    summary: 'Create a template',
    access: onTemplates('create'),
    query: writeQuery,
    body: manifestBody(templateSchema),
    answer: { status: 201, schema: templateSchema },
    problems: ['already-exists'],
    async handle(call) {
      const created = await createTemplate(call, call.body);
      call.headers.set('location', apiPaths.template(created.metadata));
      return created;
    },
  }),
  route({
    id: 'getTemplate',
    method: 'GET',
    path: TEMPLATE,
    summary: 'Read a template',
    access: onTemplates('get'),
    answer: { status: 200, schema: templateSchema },
    handle: (call) => cached(templates, call),
  }),
  route({
    id: 'replaceTemplate',
    method: 'PUT',
    path: TEMPLATE,
    summary: 'Replace a template; this moves no pod',
    access: onTemplates('update'),
    query: writeQuery,
    body: manifestBody(templateSchema),
    answer: { status: 200, schema: templateSchema },
    problems: [...EDIT_PROBLEMS],
    handle: (call) => editTemplate(call, call.body),
  }),
  route({
    id: 'patchTemplate',
    method: 'PATCH',
    path: TEMPLATE,
    summary: 'Change a template with a merge patch; this moves no pod',
    access: onTemplates('patch'),
    query: writeQuery,
    body: mergePatchBody,
    answer: { status: 200, schema: templateSchema },
    problems: [...EDIT_PROBLEMS],
    handle: (call) => editTemplate(call, call.body),
  }),
  route({
    id: 'deleteTemplate',
    method: 'DELETE',
    path: TEMPLATE,
    summary: 'Delete a template; its clusters keep their snapshots',
    access: onTemplates('delete'),
    query: writeQuery,
    answer: { status: 204 },
    problems: ['edit-conflict'],
    handle: deleteTemplate,
  }),
];
