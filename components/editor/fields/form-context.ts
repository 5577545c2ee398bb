'use client';

import { createContext, use, useCallback, useLayoutEffect, useState } from 'react';
import { childPath, isWithin } from '@/model/field-path';
import type { JsonMap } from '@/model/json';
import type { Edit, Path } from '../draft/edits';
import type { Problem } from '../problems';

export interface FormState {
  manifest: JsonMap;
  isNew: boolean;
  problems: Problem[];
  edit: (edit: Edit) => void;
  /** Says that the findings within a path are shown in the form, until the result is called. */
  claim: (path: string) => () => void;
  showInYaml: (path: string) => void;
}

export const FormContext = createContext<FormState | undefined>(undefined);

export function useForm(): FormState {
  const form = use(FormContext);
  if (!form) throw new Error('A field must stand inside an editor.');
  return form;
}

/** The findings about a field, which the caller must show: the list of other problems will not. */
export function useFindings(path: Path): { error?: string; warning?: string } {
  const { problems, claim } = useForm();
  const field = childPath('', ...path);
  useLayoutEffect(() => claim(field), [claim, field]);
  const about = (severity: Problem['severity']) =>
    problems
      .filter((problem) => problem.severity === severity && isWithin(problem.path, field))
      .map(({ message }) => message)
      .join(' ') || undefined;
  return { error: about('error'), warning: about('warning') };
}

/** Which fields the form shows at the moment. */
export function useClaims() {
  const [claimed, setClaimed] = useState<string[]>([]);
  const claim = useCallback((path: string) => {
    setClaimed((paths) => [...paths, path]);
    return () => setClaimed((paths) => paths.toSpliced(paths.indexOf(path), 1));
  }, []);
  return { claim, isClaimed: (path: string) => claimed.some((field) => isWithin(path, field)) };
}
