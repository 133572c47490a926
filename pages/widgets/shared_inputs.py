"""The scenes' inputs, for the pages that have no scene."""

from collections.abc import Collection, Iterable
from typing import Any

from dtk_core.decoding.setup import Setup
from dtk_core.kernels.settings import KernelSettings
from dtk_core.scenes.shared import kernel_settings, settings, vocabulary_choice, word_space
from dtk_core.scenes.shared.tree_input import TreeInput
from dtk_core.scenes.shared.vocabulary_choice import VocabularyChoice
from dtk_core.scenes.shared.word_space import SpaceChoice
from dtk_core.trees.tree import Tree
from pages.widgets.blocks import show_blocks
from pages.widgets.host import tab_inputs


def tree_input() -> Tree:
    typed = TreeInput(tab_inputs())
    show_blocks([typed.block()])
    return typed.tree


def decoder_choice() -> None:
    show_blocks([tab_inputs().control("decoder")])


def setting_control(name: str, setup: Setup, **changes: Any) -> None:
    show_blocks([settings.setting_control(tab_inputs(), name, setup, **changes)])


def more_settings(setup: Setup, without: Collection[str] = (), decoders: Iterable[str] = ()) -> None:
    show_blocks([settings.more_settings(tab_inputs(), setup, without, decoders)])


def vocabulary_input() -> VocabularyChoice:
    show_blocks(vocabulary_choice.vocabulary_controls(tab_inputs()))
    return vocabulary_choice.chosen_vocabulary(tab_inputs())


def word_space_input(offer_context: bool = True) -> SpaceChoice:
    choice = word_space.chosen_space(tab_inputs(), offer_context)
    show_blocks(word_space.space_controls(tab_inputs(), choice, offer_context))
    return choice


def kernels_input() -> dict[str, KernelSettings]:
    inputs = tab_inputs()
    show_blocks([inputs.control("preset"), *kernel_settings.kernel_controls(inputs)])
    return kernel_settings.chosen_kernels(inputs)
