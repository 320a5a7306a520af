"""What people are asked when the journal is found damaged."""

from dealer.storage.journal import Damage
from dealer.table.actions import Action, MendJournal
from dealer.table.prompt_board import Layer
from dealer.table.prompts import GO_ON, Instruction, Option, PickOne
from dealer.table.topics import Stage, Topic
from dealer.text import say


class RecoveryTopic(Topic):
    DAMAGED = Stage.TROUBLE, "trouble.damaged"
    NO_BACKUP = Stage.TROUBLE, "trouble.no_backup"


async def ask_about_damage(layer: Layer, damage: Damage) -> Action:
    file = str(damage.kept or "-")
    if not damage.backup_made:
        note = say("trouble.cause", cause=file)
        await layer.ask(Instruction(topic=RecoveryTopic.NO_BACKUP, note=note, labels=GO_ON))
        return MendJournal(from_backup=False)
    note = say("trouble.damaged.note", when=f"{damage.backup_made:%Y-%m-%d %H:%M}", file=file)
    options = (Option("use", say("trouble.damaged.use")), Option("fresh", say("trouble.damaged.fresh")))
    answer = await layer.ask(PickOne(topic=RecoveryTopic.DAMAGED, note=note, options=options, final=True))
    return MendJournal(from_backup=answer == "use")
