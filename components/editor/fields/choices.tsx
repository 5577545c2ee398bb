'use client';

import { useQuery } from '@tanstack/react-query';
import { queries } from '@/components/api/queries';
import { NAME, NAMESPACE, set, textAt, type Path } from '../draft/edits';
import { editorKinds, type EditorKind } from '../editor-kinds';
import { SelectField, TextField, type SelectFieldProps } from './fields';
import { useForm } from './form-context';

/** What the draft's Kubernetes namespace has to offer. */
export function useChoices() {
  const namespace = textAt(useForm().manifest, NAMESPACE);
  return useQuery({ ...queries.choices(namespace), enabled: namespace !== '' });
}

interface ChoiceFieldProps extends SelectFieldProps {
  /** Why Kubernetes did not give the options. */
  unavailable?: string;
}

/** A choice from Kubernetes, or a line to type in where the user may not list the options. */
export function ChoiceField({ unavailable, ...props }: ChoiceFieldProps) {
  if (unavailable === undefined) return <SelectField {...props} />;
  const { label, path, wide } = props;
  return <TextField label={label} path={path} wide={wide} hint={unavailable} />;
}

export function StorageClassField({ path }: { path: Path }) {
  const { manifest } = useForm();
  const { data, error } = useChoices();
  const classes = data?.storageClasses.items ?? [];
  const standard = classes.find(({ isDefault }) => isDefault);
  const lacksDefault = data && !standard && textAt(manifest, path) === '';
  return (
    <ChoiceField
      label="Storage class"
      path={path}
      unset={standard ? `${standard.name} (default)` : 'Default'}
      options={classes.map(({ name }) => ({ value: name }))}
      hint={lacksDefault ? 'This Kubernetes has no default class. Choose one.' : undefined}
      unavailable={error?.message ?? data?.storageClasses.unavailable}
    />
  );
}

interface IdentityFieldsProps {
  kind: EditorKind;
  move?: SelectFieldProps['write'];
}

/** The name and the Kubernetes namespace, which only something new may choose. */
export function IdentityFields({ kind, move }: IdentityFieldsProps) {
  const right = editorKinds[kind].rights.inNamespace;
  const { isNew } = useForm();
  const { data = [] } = useQuery(queries.namespaces);
  const options = data.filter((choice) => choice[right]).map(({ name }) => ({ value: name }));
  return (
    <>
      <TextField
        wide
        label="Name"
        path={NAME}
        write={(name) => set(NAME, name ?? '')}
        disabled={!isNew}
        hint={isNew ? 'Lower-case letters, digits and dashes. It cannot change later.' : undefined}
      />
      <SelectField
        wide
        label="Kubernetes namespace"
        path={NAMESPACE}
        disabled={!isNew}
        options={options}
        write={move}
      />
    </>
  );
}
