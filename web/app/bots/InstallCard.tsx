import { Card } from "@ui/basics/Card";
import { CodeBlock } from "@ui/basics/CodeBlock";
import { Select } from "@ui/basics/Field";
import { fileSize } from "@ui/league/figures";
import type { System } from "@ui/system";
import type { Package, Platform } from "@wire";
import { Loaded } from "../shell/Loaded";
import { useServerUrl } from "../shell/useServerUrl";
import { reads } from "../store/reads";
import { COMPUTERS, packagesFor, pathOf, pipCommands, systemOfPlatform } from "./installing";

interface InstallCardProps {
  platform: Platform;
  onChange: (platform: Platform) => void;
}

export function InstallCard({ platform, onChange }: InstallCardProps) {
  const read = reads.usePackagesQuery();
  return (
    <Card title="1. Install Parlor">
      <Select label="Your computer" value={platform} choices={COMPUTERS} onChange={onChange} />
      <Loaded read={read} what="ways to install">
        {(packages) => <Ways platform={platform} packages={packages} />}
      </Loaded>
    </Card>
  );
}

function Ways({ platform, packages }: { platform: Platform; packages: Package[] }) {
  const { wheel, archive, source } = packagesFor(platform, packages);
  const system = systemOfPlatform(platform);
  return (
    <>
      {wheel && <FromWheel system={system} wheel={wheel} />}
      {archive && (
        <p className={wheel && "muted small"}>
          For the command alone, which needs no Python, unpack{" "}
          <a href={pathOf(archive)} download>
            this archive
          </a>{" "}
          ({fileSize(archive.size)}) and put <code>parlor</code> on your path.
        </p>
      )}
      {!wheel && <FromSource system={system} source={source} />}
    </>
  );
}

function FromWheel({ system, wheel }: { system: System; wheel: Package }) {
  const server = useServerUrl();
  return (
    <>
      <p className="muted">
        With Python 3.10 or later, this gives you the <code>parlor</code> command, and the rules as a Python module.
      </p>
      <CodeBlock shell label="the install command">
        {pipCommands(system, server + pathOf(wheel))}
      </CodeBlock>
      <Afterwards system={system} />
    </>
  );
}

function FromSource({ system, source }: { system: System; source: Package | undefined }) {
  const server = useServerUrl();
  return (
    <>
      <p className="muted">
        This site has no ready-made Python package for that computer. Building one takes about a quarter of an hour, and
        needs a C compiler, Python 3.10 or later, and <a href="https://rustup.rs">Rust</a> 1.94 or later.
        {!source &&
          " It also needs Node.js 20.19 or later. Ask whoever runs this site for Parlor's source, and in its folder run:"}
      </p>
      <CodeBlock shell label="the install command">
        {pipCommands(system, source ? server + pathOf(source) : ".")}
      </CodeBlock>
      <Afterwards system={system} />
      {!source && (
        <p className="muted small">
          For the command alone, run <code>cargo install --path . --locked</code> there.
        </p>
      )}
    </>
  );
}

function Afterwards({ system }: { system: System }) {
  return system === "windows" ? (
    <p className="muted small">
      If <code>parlor</code> is not found afterwards, write <code>py -m parlor_games</code> in its place.
    </p>
  ) : (
    <p className="muted small">Run the second line again in each new terminal.</p>
  );
}
