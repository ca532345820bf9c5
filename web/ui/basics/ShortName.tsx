interface ShortNameProps {
  name: string | undefined;
  /** As `toldApart` gives it. */
  short: string | undefined;
}

/** A name in a tight place. The pointer and screen readers get the whole of it. */
export function ShortName({ name, short }: ShortNameProps) {
  const isCut = short !== name;
  return (
    <>
      <bdi className="short-name clip" title={name} aria-hidden={isCut || undefined}>
        {short}
      </bdi>
      {isCut && <span className="visually-hidden">{name}</span>}
    </>
  );
}
