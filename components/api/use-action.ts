import { useMutation, type UseMutationOptions } from '@tanstack/react-query';
import { useRef } from 'react';

/** A write that is sent again only if it failed. `isPending` comes too late to stop a second press. */
export function useAction<Answer>(options: UseMutationOptions<Answer>) {
  const { mutate, error, isError, isPending, isSuccess } = useMutation(options);
  const isStarted = useRef(false);
  function start() {
    if (isStarted.current) return;
    isStarted.current = true;
    mutate(undefined, { onError: () => (isStarted.current = false) });
  }
  return { start, error, isError, isBusy: isPending || isSuccess };
}
