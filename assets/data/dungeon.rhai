// The old mine.

fn arrive() {
    for y in [-1, 0, 1] {
        spawn_at("spikes", "spikes", #{ y: y, solid: false });
    }
    spawn_at("chest", "chest", #{
        animation: if has("sunstone") { "open" } else { "idle" },
        on_click: "treasure",
    });
    if !has("hall cleared") {
        spawn_at("skeleton", "monster", #{
            moves: "hunt", count: 4, spread: 3, health: 40, damage: 4, on_death: "skeleton_down",
        });
    }
    if !has("ogre beaten") {
        spawn_at("ogre", "boss", #{
            moves: "hunt", health: 240, damage: 9, speed: 1.6, on_death: "ogre_down",
        });
    }
    if !has("crypt robbed") {
        spawn_at("chest", "crypt", #{ name: "coffer", on_click: "rob" });
    }
    spawn_at("elder", "cistern", #{ team: "#60c8e0", tint: "#b0a0e8ff", on_click: "spring" });
    if first("mine") {
        say("The key turns. Cold air comes up the stairs.");
        goal("Find the Sunstone");
    }
}

fn leave() {
    travel("village.tmx", "from_dungeon");
}

fn trap() {
    animate("spikes", "attack");
    hurt(10);
    say("Spikes!");
}

fn encounter() {
    if first("skeletons met") {
        say("Old bones rattle in the dark.");
    }
}

fn skeleton_down() {
    add("gold", 10);
    if alive("skeleton") == 0 {
        add("hall cleared", 1);
        heal(30);
        say("The runes in the floor glow, and your wounds close.");
    }
}

fn rob() {
    if first("crypt robbed") {
        animate("coffer", "open");
        add("gold", 100);
        say("100 gold! The dead do not like to part with it.");
        after(900, "wake_the_dead");
    }
}

fn wake_the_dead() {
    spawn_at("skeleton", "crypt", #{ name: "dead", moves: "hunt", count: 3, spread: 5, damage: 4 });
}

fn spring() {
    say("Spirit", "Drink, and be whole.");
    heal(100);
}

fn guardian() {
    if alive("ogre") > 0 {
        say("Ogre", "Shiny stone is MINE!");
    }
}

fn ogre_down() {
    add("ogre beaten", 1);
    say("The ogre falls.");
    goal("Open the ogre's chest");
}

fn treasure() {
    if alive("ogre") > 0 {
        say("Not while the ogre stands.");
    } else if first("sunstone") {
        animate("chest", "open");
        add("gold", 250);
        say("The Sunstone, on a bed of 250 gold! Behind the chest, the portal hums.");
        goal("Step into the portal");
    }
}

fn ending() {
    if has("sunstone") {
        goal("");
        win(`The Sunstone is home, and the fields will ripen again. You keep the ${count("gold")} gold.`);
    } else {
        say("The portal will not take you without the Sunstone.");
    }
}
