'use client';

import { useActionState } from 'react';
import { send } from '@/components/api/request';
import { Brand } from '@/components/shell/brand';
import { Button } from '@/components/ui/button';
import { CodeBlock } from '@/components/ui/code-block';
import { Field, Input } from '@/components/ui/field';
import { apiPaths } from '@/model/rest/paths';
import { nextPage } from './next-page';

/** Resolves with what went wrong, if anything did. */
async function signIn(_: string | undefined, form: FormData): Promise<string | undefined> {
  try {
    await send(apiPaths.session, { method: 'POST', body: { token: form.get('token') } });
  } catch (error) {
    return error instanceof Error ? error.message : String(error);
  }
  location.replace(nextPage(new URLSearchParams(location.search).get('next'), location.origin));
  return undefined;
}

export function SignInForm() {
  const [error, action, pending] = useActionState(signIn, undefined);
  return (
    <main className="mx-auto mt-[14dvh] max-w-md space-y-5 px-3">
      <Brand />
      <form action={action} className="panel space-y-4 p-5">
        <div className="space-y-1">
          <h1 className="text-lg font-semibold tracking-tight">Sign in</h1>
          <p className="text-muted">
            Gantry has no accounts of its own. You can see and do here what Kubernetes lets your
            token see and do.
          </p>
        </div>
        <Field label="Kubernetes token" error={error}>
          <Input name="token" type="password" required autoFocus className="font-mono" />
        </Field>
        <Button type="submit" variant="primary" busy={pending} className="w-full">
          Sign in
        </Button>
      </form>
      <div className="space-y-2">
        <p className="text-muted">To make a token for a ServiceAccount:</p>
        <CodeBlock label="token command" text="kubectl -n NAMESPACE create token NAME" />
      </div>
    </main>
  );
}
