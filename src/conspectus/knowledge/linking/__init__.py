"""The linker: spot phrases, choose a sense for each, and keep the links that an editor might have made."""

from conspectus.knowledge.linking.linker import Link, link_documents

__all__ = ["Link", "link_documents"]
