# Which build of an app suits a card. It reads no package, so the options' defaults can ask it.
{ lib }:

rec {
  suits =
    {
      profile,
      stacks,
      hip,
      ...
    }:
    build:
    lib.intersectLists (build.stacks or stacks) stacks != [ ]
    && lib.elem profile.card.gfx (build.cards or [ profile.card.gfx ])
    && (build.hip or false -> hip);

  # gpuenv's choice for the card, with Vulkan or else HIP added where an app would have no build without it.
  choiceFor =
    profile: apps:
    let
      inherit (profile) card;
      serves = choice: app: lib.any (suits (choice // { inherit profile; })) app.builds;
      vulkan = lib.filter (name: profile.packages.stacks.${name}.api == "vulkan") (lib.attrNames card.stacks);
      widened =
        choice: app:
        lib.findFirst (each: serves each app) choice [
          choice
          (choice // { stacks = choice.stacks ++ lib.take 1 vulkan; })
          (choice // { hip = lib.any (name: card.stacks.${name} ? withHip) choice.stacks; })
        ];
    in
    lib.foldl' widened card.chosen apps;

  # The apps that the cards' modules know, by name.
  knownTo = cards: lib.foldl' lib.mergeAttrs { } (lib.mapAttrsToList (_: each: each.profile.packages.apps) cards);
}
