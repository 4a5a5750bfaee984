# The entries of package-lock.json that gpuenv needs on one platform: to be built, and to run.
{
  packages,
  platform,
  arch,
}:

let
  inherit (builtins)
    attrNames
    concatMap
    elem
    filter
    head
    match
    ;
  root = packages."";

  # As Node.js does it: in the package's own node_modules, then in those above it.
  resolve =
    from: name:
    let
      path = "${if from == "" then "" else "${from}/"}node_modules/${name}";
      parent = match "(.*)/node_modules/.*" from;
    in
    if packages ? ${path} then
      [ path ]
    else if from == "" then
      [ ]
    else
      resolve (if parent == null then "" else head parent) name;

  allows = value: list: elem value list || (builtins.all (each: match "!.*" each != null) list && !elem "!${value}" list);
  fitsHere = path: allows platform (packages.${path}.os or [ ]) && allows arch (packages.${path}.cpu or [ ]);

  entriesFor = from: names: map (key: { inherit key; }) (filter fitsHere (concatMap (resolve from) names));
  dependenciesOf =
    package:
    attrNames (package.dependencies or { } // package.optionalDependencies or { })
    ++ filter (name: !package.peerDependenciesMeta.${name}.optional or false) (attrNames (package.peerDependencies or { }));

  closureOf =
    names:
    map
      (
        { key }:
        {
          path = key;
          name = packages.${key}.name or (head (match ".*node_modules/(.*)" key));
          inherit (packages.${key}) version integrity;
        }
      )
      (
        builtins.genericClosure {
          startSet = entriesFor "" names;
          operator = { key }: entriesFor key (dependenciesOf packages.${key});
        }
      );

  # Only to save downloads: a new tool is fetched until it is named here.
  isForBuilding = name: match "@biomejs/.*|@devcontainers/.*|fast-check|vitest" name == null;
in
{
  forRunning = closureOf (dependenciesOf root);
  forBuilding = closureOf (dependenciesOf root ++ filter isForBuilding (attrNames root.devDependencies));
}
